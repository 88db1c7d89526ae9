"""DeepHCoref and its mention detector (Lata, Singh, Dutta and Kanwar 2024)."""
