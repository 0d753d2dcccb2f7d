"""The dialog that is shown while a job runs."""

from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from idatui.tui.modals.base import CANCEL, DialogModal, create_plain_content


class ProgressModal(DialogModal[None]):
    """Closes when `session.modal_job` ends. Until then, no key can replace that job."""

    BINDINGS: ClassVar[list[BindingType]] = [CANCEL]
    DEFAULT_CSS = "ProgressModal #progress { margin: 1 0; }"

    def __init__(self, title: str, text: str) -> None:
        super().__init__(title)
        self._text = text
        self._start_time = monotonic()
        self._elapsed_seconds = 0

    def compose_body(self) -> ComposeResult:
        yield Static(create_plain_content(self._text), id="progress")

    def on_mount(self) -> None:
        self.call_after_refresh(self.app.request_frame)

    def update_view(self) -> None:
        job = self.session.modal_job
        if job is None or job.is_done:
            if self.is_active:
                self.dismiss()
        elif (seconds := int(monotonic() - self._start_time)) != self._elapsed_seconds:
            self._elapsed_seconds = seconds
            content = create_plain_content(f"{self._text} {seconds} s")
            self.query_one("#progress", Static).update(content)
