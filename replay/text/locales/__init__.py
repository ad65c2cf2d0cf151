"""The gettext catalogues, and the script that maintains them."""
