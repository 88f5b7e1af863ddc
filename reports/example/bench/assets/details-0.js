DETAILS[0] = {"42":{"accuracy":"The worst error is 1, and no value takes more than 100% of its bound."},"45":{"accuracy":"The worst error is 1, and no value takes more than 100% of its bound."}};
