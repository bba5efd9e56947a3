hello: Il te reste {player.stamina} forces.
tired: Tu es trop fatigué.
