BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE chat (
	id INTEGER NOT NULL, 
	table_id TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	move_count INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	sent_at DOUBLE NOT NULL, 
	CONSTRAINT pk_chat PRIMARY KEY (id), 
	CONSTRAINT fk_chat_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	CONSTRAINT fk_chat_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "chat" VALUES(1,'wb5scxsrjyzfjvyq8bbm',4,4,'hello',1800000000.0);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
CREATE TABLE invitations (
	table_id TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	answer VARCHAR(16) NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (table_id, user_id), 
	CONSTRAINT fk_invitations_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	CONSTRAINT fk_invitations_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE jobs (
	table_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	move_count INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	leased_until DOUBLE NOT NULL, 
	attempts INTEGER NOT NULL, 
	CONSTRAINT pk_jobs PRIMARY KEY (table_id, kind), 
	CONSTRAINT fk_jobs_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES('wb5scxsrjyzfjvyq8bbm','deadline',4,1800604800.0,0.0,0);
INSERT INTO "jobs" VALUES('h9suefq7dkxrtqsd4gqj','deadline',3,1800604800.0,0.0,0);
CREATE TABLE moves (
	table_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	seat INTEGER, 
	move TEXT, 
	source VARCHAR(16), 
	made_at DOUBLE NOT NULL, 
	events TEXT NOT NULL, 
	snapshot TEXT NOT NULL, 
	CONSTRAINT pk_moves PRIMARY KEY (table_id, number), 
	CONSTRAINT fk_moves_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "moves" VALUES('wb5scxsrjyzfjvyq8bbm',0,NULL,NULL,NULL,1800000000.0,'[{"event":"CardCameUp","round":1,"card":0,"face_up":true}]','{"format":1,"state":{"table":{"to_move":1,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":19,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false}],"leader":1,"round":1,"rounds":16,"phase":"auction","high_bid":0,"reports":[]},"dealer":{"faces":["cross","wave","square","circle","star","star","square","wave","circle","circle","square","star","cross","cross","wave","break","wave","square","cross","circle"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('wb5scxsrjyzfjvyq8bbm',1,1,'bid 1','player',1800000000.0,'[{"event":"Bid","seat":1,"amount":1}]','{"format":1,"state":{"table":{"to_move":2,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":1,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":19,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false}],"leader":1,"round":1,"rounds":16,"phase":"auction","high_bid":1,"reports":[]},"dealer":{"faces":["cross","wave","square","circle","star","star","square","wave","circle","circle","square","star","cross","cross","wave","break","wave","square","cross","circle"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('wb5scxsrjyzfjvyq8bbm',2,2,'bid 2','player',1800000000.0,'[{"event":"Bid","seat":2,"amount":2}]','{"format":1,"state":{"table":{"to_move":3,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":1,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":2,"folded":false},{"mark":19,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false}],"leader":1,"round":1,"rounds":16,"phase":"auction","high_bid":2,"reports":[]},"dealer":{"faces":["cross","wave","square","circle","star","star","square","wave","circle","circle","square","star","cross","cross","wave","break","wave","square","cross","circle"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('wb5scxsrjyzfjvyq8bbm',3,3,'fold','player',1800000000.0,'[{"event":"Folded","seat":3,"fee":1}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":1,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":2,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":1,"round":1,"rounds":16,"phase":"auction","high_bid":2,"reports":[]},"dealer":{"faces":["cross","wave","square","circle","star","star","square","wave","circle","circle","square","star","cross","cross","wave","break","wave","square","cross","circle"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('wb5scxsrjyzfjvyq8bbm',4,0,'fold','player',1800000000.0,'[{"event":"Folded","seat":0,"fee":1}]','{"format":1,"state":{"table":{"to_move":1,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":1,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":2,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":1,"round":1,"rounds":16,"phase":"auction","high_bid":2,"reports":[]},"dealer":{"faces":["cross","wave","square","circle","star","star","square","wave","circle","circle","square","star","cross","cross","wave","break","wave","square","cross","circle"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',0,NULL,NULL,NULL,1800000000.0,'[{"event":"RoundBegan","round":1,"starter":3,"face_up":[0,1,2,3,4,5]}]','{"format":1,"state":{"table":{"to_move":3,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":3,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"blue"],[7,"yellow"],[8,"pink"],[9,"pink"],[10,"blue"],[11,"yellow"],[12,"blue"],[13,"yellow"],[14,"yellow"],[15,"blue"]],"deck":[[16,"pink"],[17,null],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[12,2,12,10,6,11,4,7,10,9,3,7,4,5,5,1,11,8,3,8,1,4,9,9,2,3,5,11,6,8,2,7,1,6,10,12],"face_up":[0,1,2,3,4,5],"seen":[[],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',1,3,'draw','player',1800000000.0,'[{"event":"Drew","seat":3,"back":[16,"pink"]}]','{"format":1,"state":{"table":{"to_move":3,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":3,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"blue"],[7,"yellow"],[8,"pink"],[9,"pink"],[10,"blue"],[11,"yellow"],[12,"blue"],[13,"yellow"],[14,"yellow"],[15,"blue"]],"deck":[[17,"yellow"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":[16,"pink"],"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[12,2,12,10,6,11,4,7,10,9,3,7,4,5,5,1,11,8,3,8,1,4,9,9,2,3,5,11,6,8,2,7,1,6,10,12],"face_up":[0,1,2,3,4,5],"seen":[[],[],[],[16]],"in_sight":[[],[],[],[16]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',2,3,'place','player',1800000000.0,'[{"event":"Placed","seat":3,"back":[16,"pink"],"end":"first"}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":3,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"blue"],[7,"yellow"],[8,"pink"],[9,"pink"],[10,"blue"],[11,"yellow"],[12,"blue"],[13,"yellow"],[14,"yellow"],[15,"blue"]],"deck":[[17,"yellow"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[[16,"pink"]],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[12,2,12,10,6,11,4,7,10,9,3,7,4,5,5,1,11,8,3,8,1,4,9,9,2,3,5,11,6,8,2,7,1,6,10,12],"face_up":[0,1,2,3,4,5],"seen":[[],[],[],[16]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',3,0,'draw','player',1800000000.0,'[{"event":"Drew","seat":0,"back":[17,"yellow"]}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":3,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"blue"],[7,"yellow"],[8,"pink"],[9,"pink"],[10,"blue"],[11,"yellow"],[12,"blue"],[13,"yellow"],[14,"yellow"],[15,"blue"]],"deck":[[18,"blue"],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":[17,"yellow"],"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[[16,"pink"]],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[12,2,12,10,6,11,4,7,10,9,3,7,4,5,5,1,11,8,3,8,1,4,9,9,2,3,5,11,6,8,2,7,1,6,10,12],"face_up":[0,1,2,3,4,5],"seen":[[17],[],[],[16]],"in_sight":[[17],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',0,NULL,NULL,NULL,1800000000.0,'[{"event":"RoundBegan","round":1,"starter":0,"face_up":[0,1,2,3,4,5]}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[16,"pink"],[17,null],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',1,0,'draw','player',1800000000.0,'[{"event":"Drew","seat":0,"back":[16,"pink"]}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":[16,"pink"],"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[],[],[]],"in_sight":[[16],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',2,0,'place','player',1800000000.0,'[{"event":"Placed","seat":0,"back":[16,"pink"],"end":"first"}]','{"format":1,"state":{"table":{"to_move":1,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[6,3,1],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',3,1,'leave','player',1800000000.0,'[{"event":"Left","seat":1,"tile":6}]','{"format":1,"state":{"table":{"to_move":2,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[3,1],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[],"left":true,"tile":6},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',4,2,'leave','player',1800000000.0,'[{"event":"Left","seat":2,"tile":3}]','{"format":1,"state":{"table":{"to_move":3,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[1],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[],"left":true,"tile":6},{"row":[],"left":true,"tile":3},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',5,3,'leave','player',1800000000.0,'[{"event":"Left","seat":3,"tile":1},{"event":"ClockTurned","lap":1,"card":6}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":1,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[],"left":true,"tile":6},{"row":[],"left":true,"tile":3},{"row":[],"left":true,"tile":1}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5,6],"seen":[[16],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',6,0,'leave','player',1800000000.0,'[{"event":"Left","seat":0,"tile":0},{"event":"RoundScored","score":{"round":1,"ending":"all left","rows":[{"cards":[[11,"kept"]],"tile":0,"points":11},{"cards":[],"tile":6,"points":6},{"cards":[],"tile":3,"points":3},{"cards":[],"tile":1,"points":1}],"clashes":[]}}]','{"format":1,"state":{"table":{"to_move":null,"result":{"scores":[11,6,3,1],"ranks":[1,2,3,4]},"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":1,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[],"players":[{"row":[[16,"pink"]],"left":true,"tile":0},{"row":[],"left":true,"tile":6},{"row":[],"left":true,"tile":3},{"row":[],"left":true,"tile":1}],"scored":[{"round":1,"ending":"all left","rows":[{"cards":[[11,"kept"]],"tile":0,"points":11},{"cards":[],"tile":6,"points":6},{"cards":[],"tile":3,"points":3},{"cards":[],"tile":1,"points":1}],"clashes":[]}]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5,6,16],"seen":[[16],[],[],[]],"in_sight":[[16],[],[],[]]}}}');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	channel VARCHAR(16) NOT NULL, 
	kind TEXT NOT NULL, 
	table_id TEXT, 
	due_at DOUBLE NOT NULL, 
	leased_until DOUBLE NOT NULL, 
	attempts INTEGER NOT NULL, 
	CONSTRAINT fk_outbox_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT fk_outbox_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE TABLE seats (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	table_id TEXT NOT NULL, 
	number INTEGER, 
	user_id INTEGER, 
	bot_level TEXT, 
	score INTEGER, 
	rank INTEGER, stand_in VARCHAR(16), would_abandon BOOLEAN DEFAULT 0 NOT NULL, revision INTEGER DEFAULT '0' NOT NULL, standing_order TEXT, order_scope INTEGER, order_draft TEXT DEFAULT '{}' NOT NULL, moves_seen INTEGER DEFAULT '0' NOT NULL, drawn_in_absence TEXT DEFAULT '[]' NOT NULL, notes TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT uq_seats_table_id_user_id UNIQUE (table_id, user_id), 
	CONSTRAINT fk_seats_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seats_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "seats" VALUES(1,'wb5scxsrjyzfjvyq8bbm',3,1,NULL,NULL,NULL,NULL,0,2,NULL,NULL,'{}',3,'[]','');
INSERT INTO "seats" VALUES(2,'wb5scxsrjyzfjvyq8bbm',2,2,NULL,NULL,NULL,NULL,0,3,'{"look":"rest","reveal":false,"limits":{},"limit":1,"beyond":"ask"}',1,'{"beyond":["ask"],"limit":["1"]}',4,'[]','');
INSERT INTO "seats" VALUES(3,'wb5scxsrjyzfjvyq8bbm',1,3,NULL,NULL,NULL,NULL,0,2,NULL,NULL,'{}',1,'[]','');
INSERT INTO "seats" VALUES(4,'wb5scxsrjyzfjvyq8bbm',0,4,NULL,NULL,NULL,NULL,0,2,NULL,NULL,'{}',4,'[]','');
INSERT INTO "seats" VALUES(5,'h9suefq7dkxrtqsd4gqj',0,1,NULL,NULL,NULL,NULL,0,1,NULL,NULL,'{}',3,'[]','');
INSERT INTO "seats" VALUES(6,'h9suefq7dkxrtqsd4gqj',2,2,NULL,NULL,NULL,NULL,0,0,NULL,NULL,'{}',0,'[]','');
INSERT INTO "seats" VALUES(7,'h9suefq7dkxrtqsd4gqj',3,3,NULL,NULL,NULL,NULL,0,2,NULL,NULL,'{}',2,'[]','');
INSERT INTO "seats" VALUES(8,'h9suefq7dkxrtqsd4gqj',1,4,NULL,NULL,NULL,NULL,0,0,NULL,NULL,'{}',0,'[]','');
INSERT INTO "seats" VALUES(9,'hs2h3brwnmmep77j92t8',3,1,NULL,1,4,NULL,0,1,NULL,NULL,'{}',5,'[]','');
INSERT INTO "seats" VALUES(10,'hs2h3brwnmmep77j92t8',0,2,NULL,11,1,NULL,0,3,NULL,NULL,'{}',6,'[]','');
INSERT INTO "seats" VALUES(11,'hs2h3brwnmmep77j92t8',2,3,NULL,3,3,NULL,0,1,NULL,NULL,'{}',4,'[]','');
INSERT INTO "seats" VALUES(12,'hs2h3brwnmmep77j92t8',1,4,NULL,6,2,NULL,0,1,NULL,NULL,'{}',3,'[]','');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	options TEXT NOT NULL, 
	seat_count INTEGER NOT NULL, 
	maker_id INTEGER NOT NULL, 
	request_key TEXT, 
	listed BOOLEAN NOT NULL, 
	quick_bots BOOLEAN NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	revision INTEGER NOT NULL, 
	move_count INTEGER NOT NULL, 
	to_move INTEGER, 
	rules_version INTEGER, 
	deal TEXT, 
	created_at DOUBLE NOT NULL, 
	changed_at DOUBLE NOT NULL, pace INTEGER, pace_is_default BOOLEAN DEFAULT 0 NOT NULL, turn_began_at DOUBLE, deadline DOUBLE, overdue BOOLEAN DEFAULT 0 NOT NULL, rematch_id TEXT, 
	CONSTRAINT pk_tables PRIMARY KEY (id), 
	CONSTRAINT fk_tables_maker_id FOREIGN KEY(maker_id) REFERENCES users (id)
);
INSERT INTO "tables" VALUES('wb5scxsrjyzfjvyq8bbm','psychic-academy','{"length":"short"}',4,1,NULL,0,0,'playing',9,4,1,1,'{"first":1,"marks":["wave","square","cross","circle"],"cards":["cross","wave","square","circle","star","star","square","wave","circle","circle","square","star","cross","cross","wave","break"]}',1800000000.0,1800000000.0,NULL,0,1800000000.0,1800604800.0,0,NULL);
INSERT INTO "tables" VALUES('h9suefq7dkxrtqsd4gqj','high-high-high','{"setup":"six-up","rounds":1,"memory_aid":false}',4,1,NULL,0,0,'playing',8,3,0,1,'{"first":3,"rounds":[[12,2,12,10,6,11,4,7,10,9,3,7,4,5,5,1,11,8,3,8,1,4,9,9,2,3,5,11,6,8,2,7,1,6,10,12]]}',1800000000.0,1800000000.0,NULL,0,1800000000.0,1800604800.0,0,NULL);
INSERT INTO "tables" VALUES('hs2h3brwnmmep77j92t8','high-high-high','{"setup":"six-up","rounds":1,"memory_aid":false}',4,1,NULL,0,0,'finished',11,6,NULL,1,'{"first":0,"rounds":[[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7]]}',1800000000.0,1800000000.0,259200,1,NULL,NULL,0,NULL);
CREATE TABLE users (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	sign_in_key TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, language TEXT DEFAULT 'en' NOT NULL, sound BOOLEAN DEFAULT 0 NOT NULL, muted TEXT DEFAULT '' NOT NULL, email TEXT, pending_email TEXT, email_notices BOOLEAN DEFAULT 0 NOT NULL, link_mailed_at DOUBLE, webhook TEXT, undeliverable VARCHAR(16), 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_name_key UNIQUE (name_key)
);
INSERT INTO "users" VALUES(1,'Aki','aki','$argon2id$v=19$m=19456,t=2,p=1$Dr8J2jX66Ko9/zhMbGcVzg$lZ5GOVRnqHwzZbPPFYEV7wTnnClQMvbJrLrLnW2uO9A','6mwut4a5htghpeu85h2x',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "users" VALUES(2,'Ben','ben','$argon2id$v=19$m=19456,t=2,p=1$xuNptU/DeIsS5xRG9szXdw$GCR0t5GbKnrg+woLw0zr3sLpMGSQdVO/vl/fJmqSvRU','vefntt2rgasu9mz5xc22',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "users" VALUES(3,'ちえ','ちえ','$argon2id$v=19$m=19456,t=2,p=1$PGQ8mp6b4PVcJTENT9AlSA$k5uMJmm9809NVP9YtRNUr3R1J5nBhQbGFn7SQwAEJ3o','2pk2zxeq8fs2j9tgzhk9',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "users" VALUES(4,'Dara','dara','$argon2id$v=19$m=19456,t=2,p=1$Ig/umhZuqu3+wWmuA3vWnA$rA2WXAuAo8nfvk2htTXTvXAAb27T0GDCK3wSDP7R/8Q','d9q9tgzby2fvykyp57ps',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL);
CREATE INDEX ix_tables_status_listed_created_at ON tables (status, listed, created_at);
CREATE INDEX ix_tables_request_key ON tables (request_key);
CREATE INDEX ix_seats_user_id ON seats (user_id);
CREATE INDEX ix_jobs_due_at ON jobs (due_at);
CREATE INDEX ix_users_email ON users (email);
CREATE INDEX ix_tables_deadline ON tables (deadline);
CREATE INDEX ix_chat_table_id ON chat (table_id);
CREATE INDEX ix_invitations_user_id ON invitations (user_id);
CREATE INDEX ix_outbox_user_id ON outbox (user_id);
CREATE INDEX ix_outbox_table_id ON outbox (table_id);
CREATE INDEX ix_outbox_due_at ON outbox (due_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('seats',12);
COMMIT;
