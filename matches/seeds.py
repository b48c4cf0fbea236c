"""The promise that a duel makes about its dice."""

import hashlib


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()
