import csv
import io

rows = [["a,b", 'say "hi"', "two\nlines"], ["1", "", "x"]]
out = io.StringIO()
csv.writer(out).writerows(rows)
assert out.getvalue() == '"a,b","say ""hi""","two\nlines"\r\n1,,x\r\n'
assert list(csv.reader(io.StringIO(out.getvalue()))) == rows
assert list(csv.reader(['1;"2"'], delimiter=";", quoting=csv.QUOTE_NONNUMERIC)) == [[1.0, "2"]]

records = csv.DictReader(["x,y", "", "1", "1,2,3"], restkey="more")
assert list(records) == [{"x": "1", "y": None}, {"x": "1", "y": "2", "more": ["3"]}]
assert records.line_num == 4

out = io.StringIO()
table = csv.DictWriter(out, ["x", "y"], restval="-", dialect="unix")
table.writeheader()
table.writerow({"y": 2})
assert out.getvalue() == '"x","y"\n"-","2"\n'

for sample, delimiter in (
    ("name;age\nAnn Lee;31\nBo;4\n", ";"),
    ('id,text\n1,"a;b"\n2,"c, d"\n', ","),
    ("a\tb\n1\t2", "\t"),
):
    assert csv.Sniffer().sniff(sample).delimiter == delimiter
    assert csv.Sniffer().has_header(sample)
assert not csv.Sniffer().has_header("1,2\n3,4\n5,6\n")
