"""The app's pages. Each reads its link, says what an action does to that link, and writes its HTML."""
