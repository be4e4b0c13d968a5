"""From Steps to what is seen: explanations, Frames, Scenes and exports. Nothing here knows of Streamlit."""
