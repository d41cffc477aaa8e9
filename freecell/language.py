"""Puts messages into words."""

from freecell.messages import Message


def say(message: Message, lang: str = "en") -> str:  # noqa: ARG001
    return message.template.format_map(message.params)
