struct Flow {
  1: i32 sip
  2: i32 dip
  3: i32 sport
  4: i32 dport
}

struct Flows {
  1: list<Flow> flows
}

struct Answer {
  1: string key
  2: string value
  3: string first
  4: string last
  5: string type
  6: i32 ttl
}

struct Answers {
  1: list<Answer> answers
}
