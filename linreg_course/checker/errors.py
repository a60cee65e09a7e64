"""What the errors that beginners meet most often mean, in plain words.

A pattern starts in the error, and may go on to the learner's line, which follows a newline. Where
an error has several causes and the line does not tell them apart, it is better to say nothing.
"""

import re

from .clues import OWN_DUMMIES

MEANINGS = {  # the first pattern that matches wins
    "^EndlessLoop": "A loop must change something that its test depends on, or it never ends. "
    "Check that each round stores its result: `table.drop(...)` alone, for example, leaves `table` "
    "as it was.",
    "(?<!, )ellipsis": "A `...` is still standing in for part of this answer, or of one that it "
    "calls.",
    "^NameError": "Python does not know that name. Check its spelling, and use the names of the "
    "arguments. If another cell defines it, run that cell first.",
    "^UnboundLocalError": "That variable is used before it has a value. Give it one first. "
    "If it has the name of a function that you call, give it another name.",
    r"^TypeError.*(positional argument|keyword argument)": "A function is called with arguments "
    "that it does not take. Check their number and names, and whether several belong in one list.",
    r"^TypeError.*append\(\) takes exactly": "`append` adds one thing. To add a pair, put it in "
    "brackets of its own.",
    "'NoneType'": "Something here is `None`. A function with no `return` gives `None`, and so does "
    "a method that works in place, such as `.sort()`, `.append()` or one with `inplace=True`.",
    r"bitwise_xor|for \^": "In Python a power is written `**`. The sign `^` means something else.",
    "Cannot cast ufunc": "That array holds whole numbers, and cannot be changed in place to hold "
    "decimals. Make a new one: write `a = a - b`, and not `a -= b`.",
    "bitwise_(and|or)|for [&|]": "`&` and `|` are worked out before `<` and `>`. Put brackets "
    "around each comparison.",
    "sqft_living|King County|zipcode": "That needs the columns of the King County sales, and this "
    "table has others. Choose and prepare its columns yourself.",
    r"not found in axis.*\n.*\.drop\((?!.*(columns|axis))": "`drop` looks among the rows, unless "
    "you tell it otherwise. To drop a column, write `drop(columns=name)`.",
    r"^KeyError.*\bprice\b.*\n.*(new|rows|test)": "The new houses have no `price` column: it is "
    "what you are asked to predict. Read prices from the training table alone.",
    r"^KeyError: .(Column not found: )?price.\n|^KeyError.*\['price'\]|attribute 'price'": "That "
    "table has no column `price`. Print its `.columns`, and read what the question says it holds.",
    "divide by zero encountered in log": "You take the logarithm of 0, which is minus infinity. "
    "Take logarithms only of columns that are never 0, or use `np.log1p`.",
    "feature names should match": "The two tables have different columns. Prepare both with one "
    "function, and take any list of categories from `train`.",
    "contains NaN|blank": "A model cannot use blanks (NaN). Fill them in, in both tables, with a "
    "value that you learn from the training rows.",
    "could not convert string|holds text|not a plain number": "A model needs numbers, and a column "
    "holds text. Turn it into points or dummy columns, or leave it out.",
    "worked out from the others": "Some of your columns repeat one another. With dummy columns, "
    "leave one category out as the reference.",
    "Expected (a )?2(D|-dim)": "scikit-learn wants a table of inputs, even for one column. "
    "`x[:, None]` turns a flat array into one.",
    "same number of dim|concatenation axis": "The arrays that you join do not fit side by side. "
    "Print the `.shape` of each.",
    "inconsistent numbers of samples": "The inputs and the target have different numbers of rows. "
    "Print the shape of each: a model needs one row for each house.",
    "broadcast|matmul|not aligned|must match|incompatible dim": "The shapes of two arrays do not "
    "fit together. Print the `.shape` of each. `*` works element by element, while `A @ B` needs "
    "as many columns in A as there are rows in B.",
    "must be square|at least two-dim": "Only a square matrix has an inverse, or can go first in "
    "`np.linalg.solve`. Print the `.shape` of the one that you give it.",
    "truth value": "`if`, `and`, `or`, `max` and `min` work on one value at a time. For whole "
    "arrays, use `&` and `|` with brackets around each side, or `np.where` and `np.maximum`.",
    r"integer scalar arrays|cannot be interpreted as an integer": "That function needs a whole "
    "number there, and got something else. Check what each of its arguments means.",
    "converted to Python scalars": "That function takes one number, and got an array. NumPy has a "
    "version for arrays, such as `np.sqrt`.",
    "'(method|function|builtin_function_or_method)'|of type function": "A function is being used "
    "as if it were its result. Call it, with brackets, as in `y.mean()`.",
    "not callable": "Round brackets call a function, and this is not one. Is a `*` missing, has a "
    "variable taken the name of a function, or should the brackets be square, or not be there?",
    "ndarray' object has no attribute": "That is a NumPy array, which lacks some methods of a "
    "pandas Series or a list. Try the `np.` function of the same name.",
    "^AttributeError: module": "That library has nothing of that name. Check the spelling.",
    r"^TypeError.*('list' and|and 'list'|multiply sequence)|'list' object has no attr": "That is a "
    "plain list, which cannot do arithmetic as an array does. `np.array(...)` turns it into one.",
    "values to unpack|cannot unpack": "The number of names on the left of `=` or `in` must match "
    "the number of values on the right.",
    "is not iterable|has no len|invalid index to scalar": "That is a single number, and you use it "
    "as if it held many.",
    "only integers|indices must be|used as indices": "A position must be a whole number. Is this "
    "a value in place of a position, or a decimal that needs `int(...)`?",
    r"^KeyError: (np\.\w+\()?-?\d": "That label is not there. Is it one that only the new rows "
    "have, or have you given a position in place of a label?",
    "^KeyError: nan": "You look up a blank (NaN), which has no entry. Deal with the blanks first.",
    "^KeyError": "That label is not there. Compare it, letter by letter, with the labels that are.",
    "too many indices": "That array has fewer dimensions than you give positions for. Print its "
    "`.shape`.",
    "list assignment index": "A list does not grow when you store at a position that it lacks. Add "
    "to its end with `append`.",
    "^IndexError.*(out of|out-of)": "That position is not there. Positions go from 0 to the length "
    "minus 1.",
    "Singular matrix": "That matrix has no inverse. Does one of its columns repeat the others?",
    "^ZeroDivisionError": "You divide by zero. Work out by hand what you divide by for this input.",
    "^RecursionError": "The function calls itself without end. Did you mean to call another?",
}
WARNINGS = {  # for a result that is not finite
    "zero encountered in log": "You take the logarithm of 0.",
    "invalid value encountered in log": "You take the logarithm of a negative number.",
    "invalid value encountered in (scalar )?(sqrt|power)": "You take a root of a negative number.",
    "encountered in (scalar )?divide": "You divide by zero. Work out by hand what you divide by.",
    "overflow": "A number has grown too large to hold.",
    "empty slice": "You average no values at all.",
}
OTHER_COLUMNS = r"feature|column|not in index|matmul|aligned|shape"


def explain(error: str, line: str = "", warned: str = "", remark: str = "") -> str:
    about_values = re.search("blank|NaN|plain number|infinit|from the others", error)
    if remark == OWN_DUMMIES and re.search(OTHER_COLUMNS, error) and not about_values:
        return remark
    error = " ".join(error.split()) + f" {warned}" * ("infinit" in error)
    for pattern, text in MEANINGS.items():
        if (found := re.search(pattern, f"{error}\n{line}")) and found.start() < len(error):
            return text
    return ""


def explain_warning(warned: str) -> str:
    return next((text for pattern, text in WARNINGS.items() if re.search(pattern, warned)), "")
