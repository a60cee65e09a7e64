"""Scripts that set up, build and measure the course. They are not part of the package."""
