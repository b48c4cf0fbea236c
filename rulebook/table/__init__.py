"""A Dark Age match with real figures: the duel's own rules, told what only the table can see.

What has happened on a real table has happened, so a step that breaks a rule is taken with a
warning. Only a step that makes no sense is refused.
"""
