# Settings lie outside saves, so a trophy outlasts a new game and the load of an older save.
ovalTrophy: &trophy {type: string, default: ""}
canyonTrophy: *trophy
