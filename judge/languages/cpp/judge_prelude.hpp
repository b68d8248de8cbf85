// Precompiled once for all submissions.
#include <bits/stdc++.h>

#include "judge_driver.hpp"
