flights = search_flights("OSL", "CPH")
bookable = [flight for flight in flights if flight["seats"] > 0]
cheapest = min(bookable, key=lambda flight: flight["eur"])
ticket = book(cheapest["id"])
print(f"Booked {cheapest['id']} for {cheapest['eur']} EUR: {ticket['reference']}")
