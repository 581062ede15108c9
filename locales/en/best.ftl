review-progress = { $done } of { $total } moves reviewed
review-proven = proven
review-estimated = estimated
review-turning-point = The game turned at move { $number }: { $player } played { $played }, and { $best } was better ({ $certainty }).
review-no-turning-point = No single move was found that threw the game away.
review-clean = No mistake was found.
review-stopped = The review was stopped before it reached the first move.
