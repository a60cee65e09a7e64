"""``linreg-course site``: the whole course as static files, with Python running in the browser."""
