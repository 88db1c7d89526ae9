"""The CNN-FCN singleton detector of Lata, Singh and Dutta."""
