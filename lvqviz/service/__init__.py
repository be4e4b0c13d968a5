"""One function from a message to an answer. It knows nothing of the server or browser that hosts it."""

from lvqviz.service.service import Reply, Service

__all__ = ["Reply", "Service"]
