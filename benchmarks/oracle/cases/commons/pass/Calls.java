package pass;

import java.util.List;
import org.apache.commons.collections4.*;
import org.apache.commons.collections4.map.LinkedMap;
import org.apache.commons.collections4.queue.CircularFifoQueue;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.mutable.MutableObject;
import org.apache.commons.lang3.tuple.Pair;

class Item { void use() {} Key key() { return null; } }
class Key { void name() {} }

class Inverse { void go(BidiMap<Key, Item> all) { all.inverseBidiMap().get(null).name(); } }
class ByValue { void go(BidiMap<Key, Item> all) { all.getKey(null).name(); } }
class Unique { void go(Bag<Item> all) { all.uniqueSet().forEach(item -> item.use()); } }
class Counted { void go(MultiSet<Item> all) { for (var entry : all.entrySet()) entry.getElement().use(); } }
class Listed { void go(ListValuedMap<Key, Item> all) { all.get(null).get(0).use(); } }
class Entries { void go(MultiValuedMap<Key, Item> all) { all.entries().forEach(e -> e.getKey().name()); } }
class ByKey { void go(LinkedMap<Key, Item> all, Key key) { all.get(key).use(); } }
class ByIndex { void go(LinkedMap<Key, Item> all) { all.get(0).name(); } }
class Prefix { void go(Trie<Key, Item> all) { all.prefixMap(null).firstKey().name(); } }
class Ring { void go(CircularFifoQueue<Item> all) { all.get(0).use(); } }
class Mapped { void go(List<Item> all) { CollectionUtils.collect(all, Item::key).forEach(key -> key.name()); } }
class Parts { void go(List<Item> all) { ListUtils.partition(all, 2).get(0).get(0).use(); } }
class Boxed { void go(Item item) { new MutableObject<>(item).getValue().use(); } }
class Paired { void go(Key key, Item item) { Pair.of(key, item).getRight().use(); } }
class First { void go(Item one, Item other) { ObjectUtils.firstNonNull(one, other).use(); } }
