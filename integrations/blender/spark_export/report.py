"""What an export tells the animator."""


class ExportError(Exception):
    """The export cannot go on. No file has been changed."""


class Report:
    """What could not be carried, each thing once."""

    def __init__(self) -> None:
        self._notes: set[str] = set()

    def note(self, subject: str, loss: str) -> None:
        self._notes.add(f'"{subject}": {loss}')

    def notes(self) -> list[str]:
        return sorted(self._notes)
