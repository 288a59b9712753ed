"""A belief made of whole positions: thousands of them, each fitting the calls, with its chance."""
