struct Flow {
  // Thrift has no unsigned integers, so an address needs 64 bits.
  1: required i64 sip
  2: required i64 dip
  3: required i32 sport
  4: required i32 dport
}

struct Flows {
  1: required list<Flow> flows
}
