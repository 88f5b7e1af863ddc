DETAILS[1] = {};
