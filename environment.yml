# From the root of the course:  conda env create -f environment.yml
name: linreg-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - filelock>=3.16
  - ipykernel>=7
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.10
  - nbformat>=5.10
  - numpy>=2.2
  - openpyxl>=3.1.5
  - pandas>=3.0
  - pillow>=11
  - psutil>=6
  - scikit-learn>=1.9
  - scipy>=1.15
  - seaborn-base>=0.13.2
  - tqdm>=4.66
  # To check the notebooks:  pytest notebooks
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.6
  - pip
  - pip:
      - -e . # on Linux, this also brings the two small libraries that confine graded code
