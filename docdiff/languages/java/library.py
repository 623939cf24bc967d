"""Holds facts about Java's own types."""

WIDENINGS = {
    "boolean": "",
    "byte": "short int long float double",
    "short": "int long float double",
    "char": "int long float double",
    "int": "long float double",
    "long": "float double",
    "float": "double",
    "double": "",
}
BOXES = {"boolean": "Boolean", "char": "Character", "int": "Integer"}
"""Maps three primitive types to their classes. The others are left out, since `Long` does not take a `1`."""

_DERIVED = {
    "": "Throwable Iterable Map CharSequence Comparable Number AutoCloseable Serializable Cloneable Runnable",
    "Throwable": "Exception Error",
    "Error": "AssertionError LinkageError OutOfMemoryError StackOverflowError",
    "Exception": "RuntimeException IOException InterruptedException ReflectiveOperationException SQLException "
    "CloneNotSupportedException TimeoutException ExecutionException ParseException URISyntaxException "
    "GeneralSecurityException",
    "RuntimeException": "IllegalArgumentException IllegalStateException NullPointerException ClassCastException "
    "IndexOutOfBoundsException UnsupportedOperationException ArithmeticException NoSuchElementException "
    "ConcurrentModificationException UncheckedIOException SecurityException DateTimeException",
    "IllegalArgumentException": "NumberFormatException",
    "IndexOutOfBoundsException": "ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException",
    "IOException": "FileNotFoundException EOFException UnsupportedEncodingException MalformedURLException "
    "SocketException UnknownHostException NoSuchFileException",
    "ReflectiveOperationException": "ClassNotFoundException NoSuchMethodException NoSuchFieldException "
    "IllegalAccessException InstantiationException InvocationTargetException",
    "GeneralSecurityException": "NoSuchAlgorithmException InvalidKeyException",
    "Iterable": "Collection",
    "Collection": "List Set Queue",
    "List": "ArrayList LinkedList Vector",
    "Set": "HashSet LinkedHashSet SortedSet",
    "SortedSet": "TreeSet",
    "Queue": "Deque PriorityQueue",
    "Deque": "ArrayDeque",
    "Map": "HashMap LinkedHashMap SortedMap ConcurrentHashMap",
    "SortedMap": "TreeMap",
    "CharSequence": "String StringBuilder StringBuffer",
    "Number": "Integer Long Short Byte Float Double BigInteger BigDecimal",
    "AutoCloseable": "Closeable",
    "Closeable": "InputStream OutputStream Reader Writer",
    "InputStream": "FileInputStream ByteArrayInputStream BufferedInputStream",
    "OutputStream": "FileOutputStream ByteArrayOutputStream PrintStream",
    "Reader": "BufferedReader StringReader InputStreamReader",
    "Writer": "BufferedWriter StringWriter PrintWriter",
}
SUPERTYPES = {name: base for base, names in _DERIVED.items() for name in names.split()}

DEMANDS = {
    "AutoCloseable": ("close",),
    "Closeable": ("close",),
    "Runnable": ("run",),
    "Comparable": ("compareTo",),
    "Iterable": ("iterator",),
}
"""Lists the abstract methods of some interfaces."""
