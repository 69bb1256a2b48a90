"""`firsthand serve`: an OTLP/HTTP receiver, the report over its runs, and the gate over HTTP."""
