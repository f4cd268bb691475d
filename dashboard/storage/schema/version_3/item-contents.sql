-- An item's content lies apart from it. SQLite writes a changed row whole, so a merge or a new name would rewrite it.
ALTER TABLE items ADD COLUMN content_id BLOB;
UPDATE items SET content_id = randomblob(12);
CREATE UNIQUE INDEX items_by_content ON items (content_id);
CREATE TABLE item_contents (
    id BLOB PRIMARY KEY REFERENCES items (content_id) ON DELETE CASCADE,
    content TEXT NOT NULL  -- a file of its item's kind
);
INSERT INTO item_contents SELECT content_id, content FROM items;
ALTER TABLE items DROP COLUMN content;
