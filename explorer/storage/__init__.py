"""The project file and other tools' vector formats."""
