# A bike rental shop: three goals, and one look-up that can make a request impossible.
version: 1
name: bike-shop
purpose: rent a bike
tools: tools.json

goals:
  reserve_bike:
    requests:
      - rent a bike
      - hire a {model} bike
      - Do you have a {model} bike for me?
    parameters:
      model:
        kind: category
        label: kind of bike
        question: Which kind of bike would you like?
      branch:
        # Its values come from stock.csv, so that each finished request can be met.
        phrases: ["(at|from) (the {value} branch|{value})"]
        answers: ["The {value} one.", "{value} is closest."]
      days:
        after: [pickup_date]
  cancel_reservation:
    parameters:
      reason:
        values: [it is going to rain, my train is late, I booked twice]
        phrases: ["because {value}"]
  get_opening_hours:
    requests: ["When are you open?", "What time do you close?"]
    weight: 0.5

lookups:
  check_stock:
    rows: stock.csv
    blames: model
    question: "{branch} has no {model} bikes. Which other kind of bike would you like?"
