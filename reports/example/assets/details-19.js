DETAILS[19] = {};
