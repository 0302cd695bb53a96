"""The web pages and their API: the virtual console, the operator's panel and the table display."""
