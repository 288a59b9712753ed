"""The only code that knows earlier formats. SQL revisions are beside their tables."""
