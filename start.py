"""Set the course up on first use, then open it.

python start.py           open the lessons in JupyterLab
python start.py test      run all the tests
python start.py --help    list the other commands
"""

# Any Python must be able to read this file, so that an old one gets the message below.
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 15):
        sys.exit(
            "This course needs Python 3.15 or newer, but this is Python %d.%d.\n"
            "Install a newer one from https://www.python.org/downloads/ and start again.\n"
            "If you have one already, try 'python3 start.py' or, on Windows, 'py start.py'."
            % sys.version_info[:2]
        )

    from tools.bootstrap import main

    sys.exit(main(sys.argv[1:]))
