"""Each script times one feature beside its peers. docs/performance.md has the results."""
