"""The quick questions of lesson 00."""

from ..checker import RIGHT, Bank

bank = Bank("00_start_here", "Start here")
first = bank.first

first.quick(
    "read_the_cloud",
    "Quick question",
    ask="Find the dots for houses of about 2,000 square feet. What do they show?",
    options={
        "They sold for very different prices.": RIGHT,
        "They all sold for about the same price.": "Then their dots would be at one height. Read "
        "the prices at the bottom and the top of the cloud. Each grid line is a million dollars.",
        "They were the most expensive houses.": "The highest dots are further to the right, where "
        "the houses are larger.",
    },
    why="The dots are at many heights. So the area helps, but it cannot give the exact price.",
)

first.quick(
    "best_rate",
    "Predict",
    ask="""A **miss** is the gap between our price for a house and its real price. At the best
    rate, about how large will our average miss be?""",
    options={
        r"About \$2,000": "Then nearly every dot would be on one line. Is the cloud that thin?",
        r"About \$20,000": "Houses of one size differ by much more than that. Try the slider.",
        r"About \$200,000": RIGHT,
        r"About \$2,000,000": "Most houses cost far less than that, so even a poor rate is closer.",
    },
    why="The cloud is thick, and one line cannot be near all of it. Now find the best rate.",
)
