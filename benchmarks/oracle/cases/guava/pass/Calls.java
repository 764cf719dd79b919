package pass;

import static com.google.common.base.Preconditions.checkNotNull;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;

import com.google.common.base.*;
import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.graph.Graph;
import com.google.common.util.concurrent.*;
import java.util.List;
import java.util.Map;

class Item { void use() {} Key key() { return null; } List<Key> keys() { return null; } }
class Book extends Item { void read() {} }
class Key { void name() {} }

class Narrow { void go(List<Item> all) { FluentIterable.from(all).filter(Book.class).first().get().read(); } }
class NarrowAll { void go(List<Item> all) { for (var book : Iterables.filter(all, Book.class)) book.read(); } }
class Kept { void go(List<Item> all) { Iterables.filter(all, item -> true).forEach(item -> item.use()); } }
class Of { void go(Item item) { ImmutableList.of(item).get(0).use(); } }
class Mixed { void go(Item item, Book book) { ImmutableSet.of(book, item).asList().get(0).use(); } }
class Cells { void go(Table<Key, Key, Item> all) { for (var cell : all.cellSet()) cell.getValue().use(); } }
class Counted { void go(Multiset<Item> all) { for (var entry : all.entrySet()) entry.getElement().use(); } }
class Built { void go() { ImmutableMap.<Key, Item>builder().build().values().asList().get(0).use(); } }
class Listed { void go(Item[] all) { Lists.newArrayList(all).get(0).use(); } }
class Copied { void go(Item[] all) { ImmutableList.copyOf(all).get(0).use(); } }
class Collected { void go(List<Item> all) { all.stream().collect(toImmutableList()).reverse().get(0).use(); } }
class Keyed { void go(List<Item> all) { all.stream().collect(toImmutableMap(i -> i.key(), i -> i)).keySet().asList().get(0).name(); } }
class Indexed { void go(List<Item> all) { Maps.uniqueIndex(all, Item::key).forEach((key, item) -> key.name()); } }
class Grouped { void go(List<Item> all) { Multimaps.index(all, Item::key).inverse().get(null).get(0).name(); } }
class Values { void go(Map<Key, Item> all) { Maps.transformValues(all, item -> item.key()).get(null).name(); } }
class Flat { void go(FluentIterable<Item> all) { all.transformAndConcat(Item::keys).limit(1).get(0).name(); } }
class Joined { void go(List<List<Item>> all) { for (var item : Iterables.concat(all)) item.use(); } }
class Found { void go(List<Item> all) { Iterables.tryFind(all, item -> true).get().use(); } }
class Fallback { void go(List<Book> all, Item other) { Iterables.getFirst(all, other).use(); } }
class OrValue { void go(Optional<Item> first, Book other) { first.or(other).use(); } }
class OrOptional { void go(Optional<Item> first, Optional<Book> other) { first.or(other).get().use(); } }
class Memoized { void go(Item item) { Suppliers.memoize(() -> item).get().use(); } }
class Checked { void go(Book book) { checkNotNull(book, "%s", 1).read(); } }
class Least { void go(Ordering<Item> order, List<Book> all) { order.min(all).read(); } }
class Peeked { void go(List<Item> all) { Iterators.peekingIterator(all.iterator()).peek().use(); } }
class Edges { void go(Graph<Item> graph) { graph.edges().forEach(edge -> edge.source().use()); } }
class Loaded { void go(CacheLoader<Key, Item> loader) { CacheBuilder.newBuilder().build(loader).getUnchecked(null).use(); } }
class Later { void go(ListenableFuture<Item> item) { Futures.getUnchecked(Futures.transform(item, i -> i.key(), null)).name(); } }

class Cursor extends AbstractIterator<Item> {
    protected Item computeNext() { peek().use(); return endOfData(); }
}

// A library type is a container by its name alone, though this one is an Iterable.
class Ends { com.google.common.graph.EndpointPair<Item> ends; }
