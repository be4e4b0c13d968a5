"""The Streamlit pages, the server, and in web/ the player."""
