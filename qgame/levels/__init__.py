"""The rules of a level: judging a try, explaining it, and checking that it is fair."""
