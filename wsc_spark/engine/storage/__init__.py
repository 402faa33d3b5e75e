"""The places where files are kept: addresses, a client for each kind of store, and what the clients log in with."""
