"""The eye detector: a proposer that scans a picture and a verifier that looks closely."""
