"""Reading an upload without holding more of it than could be accepted."""

from django.core.files.base import File

from league.files.tables import MOST_BYTES


def upload_bytes(upload: "File[bytes]") -> bytes:
    """One byte past the limit is enough for the reader to refuse the file by its size."""
    upload.seek(0)
    return bytes(upload.read(MOST_BYTES + 1))
