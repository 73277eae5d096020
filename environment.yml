# From this folder: conda env create -f environment.yml && conda activate gridlib && gridlib lab
# pyproject.toml is the one list of requirements; pip installs from it.
name: gridlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - pip
  - pip:
      - --editable .[test]
