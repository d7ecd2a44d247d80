flights = search_flights("OSL", "CPH")
cheapest = min(flights, key=lambda flight: flight["eur"])
while True:
    ticket = book(cheapest["id"])
send_email("Booked " + ticket["reference"])
