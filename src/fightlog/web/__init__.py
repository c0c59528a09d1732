"""The browser code: plain ES modules, shared by the report, the table and the verifier."""
