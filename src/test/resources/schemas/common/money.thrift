namespace java org.example.common
namespace py example_common

enum Currency { EUR = 1, USD = 840 }

struct Money {
  1: required Currency currency
  2: i64 cents
}
