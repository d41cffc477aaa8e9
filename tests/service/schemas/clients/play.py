"""Plays a game through the package that openapi-python-client generates."""

import sys

from generated import Client, models
from generated.api.daily import add_result, todays_deal
from generated.api.jobs import get_job
from generated.api.lookups import verify
from generated.api.searches import hint, rescue

with Client(sys.argv[1], raise_on_unexpected_status=True) as client:
    daily = todays_deal.sync(client=client)
    game = models.SearchRequest(position=daily.position, rules=daily.rules, history=[])
    while (answer := hint.sync(client=client, body=game)).move:
        game.history.append(answer.move)

    win = models.ResultRequest(player="ann", moves=game.history, elapsed_ms=60_000)
    receipt = add_result.sync(daily.date, client=client, body=win)
    job = rescue.sync(client=client, body=models.RescueRequest(deal=2, wait=0))
    result = get_job.sync(job.id, client=client, wait=25).result
    refusal = verify.sync(client=client, body=models.VerifyRequest(deal=0, moves="1a"))

print(answer.position.foundations.d, receipt.accepted, type(result).__name__, refusal.code)
