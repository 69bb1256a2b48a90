"""The phrases by which text shows what it is doing. All are matched in lower case.

`speech` has an agent's moods, `reports` what it says of the run, `requests` what a user does, and
`results` what a tool says of itself.
"""
