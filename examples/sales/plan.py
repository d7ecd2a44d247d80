import matplotlib.pyplot as plt
import pandas as pd

sales = pd.read_csv("/input/sales/sales.csv", parse_dates=["date"])
sales["usd"] = sales["eur"] * exchange_rate("EUR", "USD")
sales["month"] = sales["date"].dt.strftime("%Y-%m")
monthly = sales.pivot_table(index="month", columns="region", values="usd", aggfunc="sum")

monthly.plot.bar(rot=0, ylabel="USD", title="Sales by region")
plt.savefig("/output/sales.png")

totals = monthly.sum().round(2)
{"best": totals.idxmax(), "usd": totals.to_dict()}
