"""Schema and scoring SQL, in folders by purpose."""
