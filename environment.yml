# From the root of the course:  conda env create -f environment.yml
name: linreg-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14 # conda-forge has no pandas for 3.15 yet
  - anywidget>=0.9.18
  - beautifulsoup4>=4.12.3
  - filelock>=3.16
  - ipykernel>=6.17.1
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jinja2>=3.1.3
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - markupsafe>=2.1.5
  - matplotlib-base>=3.8.4
  - nbformat>=5.10
  - numpy>=2.0.2
  - openpyxl>=3.1.5
  - pandas>=2.2.3
  - pillow>=10.2
  - scikit-learn>=1.6.1
  - scipy>=1.14.1
  - seaborn-base>=0.13.2
  - threadpoolctl>=3.5.0
  - traitlets>=5.7.1
  # To check the notebooks:  pytest notebooks
  - nbval>=0.11
  - pytest>=8.4
  - pytest-xdist>=3.6
  - pip
  - pip:
      - -e . # to grade a class, also run:  pip install -e ".[grading]"
