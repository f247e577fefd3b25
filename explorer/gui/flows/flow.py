from PySide6.QtCore import QObject

from explorer.gui.jobs import Jobs
from explorer.gui.state import State


class Flow(QObject):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__()
        self.state, self.jobs = state, jobs
