include "common/money.thrift"

namespace * shop

typedef list<money.Money> Fees

union Payment {
  1: string card
  2: money.Money cash
  3: binary token
}

struct Order {
  900: required i64 id
  2: optional Payment payment
  3: optional Fees fees
  4: optional set<string> tags
  5: optional map<money.Currency, list<binary>> proofs
  6: optional map<i16, bool> steps
  7: optional list<Order> parts
  8: optional string channel = "web"
  9: optional i32 ttl = 86400
  10: optional binary blob
  11: optional i8 small
  12: optional double weight
  13: optional Later later
}

struct Later {
  1: optional set<i32> numbers
}

service Orders {
  Order find(1: i64 id)
}
