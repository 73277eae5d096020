"""Keep the messages and the lessons translated. See docs/contributing/messages.md."""
