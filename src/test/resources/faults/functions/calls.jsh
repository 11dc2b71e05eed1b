import java.nio.ByteBuffer;

int[] numbers = new Random(1).ints(500).toArray();
class Box { List<Integer> xs = new ArrayList<>(Arrays.stream(numbers).boxed().toList()); }
void nap() { java.util.concurrent.locks.LockSupport.parkNanos(50_000_000); }
long plain(int n) { long sum = 0; for (int i = 0; i < n; i++) sum += (long) i * i; return sum; }
void load(BufferedReader in) throws IOException { while (in.readLine() != null) {} }

Box box = new Box();
int[] work = numbers.clone();
BufferedReader reader = new BufferedReader(new StringReader("a,b\n".repeat(200)));
ByteBuffer buffer = ByteBuffer.allocate(500);
Iterator<Integer> items = List.of(1, 2, 3).iterator();
Queue<Integer> jobs = new ArrayDeque<>(List.of(1, 2, 3));
Map<Integer, Long> table = new HashMap<>();
ExecutorService pool = Executors.newFixedThreadPool(16);
int count = 0;
Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> plain(9999), 0, 1, TimeUnit.MILLISECONDS);
