"""Why a response differs from gold: its errors, their kinds and their cost."""
