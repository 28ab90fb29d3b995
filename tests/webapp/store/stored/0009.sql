BEGIN TRANSACTION;
CREATE TABLE absences (
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	began_at DOUBLE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	CONSTRAINT pk_absences PRIMARY KEY (id), 
	CONSTRAINT fk_absences_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "absences" VALUES(1,1,1800000000.0,1800057599.0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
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
INSERT INTO "chat" VALUES(1,'h9suefq7dkxrtqsd4gqj',1,6,'よろしく',1800000000.0);
INSERT INTO "chat" VALUES(2,'h9suefq7dkxrtqsd4gqj',2,6,'back on Monday',1800000000.0);
INSERT INTO "chat" VALUES(3,'h9suefq7dkxrtqsd4gqj',2,6,'see you then',1800000000.0);
INSERT INTO "chat" VALUES(4,'h9suefq7dkxrtqsd4gqj',2,6,'good game',1800000000.0);
CREATE TABLE device_links (
	sign_in TEXT NOT NULL, 
	code TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT pk_device_links PRIMARY KEY (sign_in), 
	CONSTRAINT fk_device_links_sign_in FOREIGN KEY(sign_in) REFERENCES sign_ins (token) ON DELETE CASCADE, 
	CONSTRAINT uq_device_links_code UNIQUE (code)
);
INSERT INTO "device_links" VALUES('cz6ep34vk5dm3yj834ff','93kw6bf6k5mbkvq75mmp',1800000600.0);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	beat_at DOUBLE NOT NULL, is_odd BOOLEAN DEFAULT 0 NOT NULL, mail_trouble TEXT, backup_trouble TEXT, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,0.0,0,NULL,NULL);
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
INSERT INTO "jobs" VALUES('h9suefq7dkxrtqsd4gqj','deadline',6,1800604800.0,0.0,0);
INSERT INTO "jobs" VALUES('hs2h3brwnmmep77j92t8','deadline',5,1800604800.0,0.0,0);
CREATE TABLE judgements (
	table_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	judgement TEXT NOT NULL, 
	CONSTRAINT pk_judgements PRIMARY KEY (table_id, number), 
	CONSTRAINT fk_judgements_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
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
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',0,NULL,NULL,NULL,1800000000.0,'[{"event":"CardCameUp","round":1,"card":0,"face_up":true}]','{"format":1,"state":{"table":{"to_move":3,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":19,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false}],"leader":3,"round":1,"rounds":16,"phase":"auction","high_bid":0,"reports":[]},"dealer":{"faces":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star","circle","star","square","wave"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',1,3,'fold','player',1800000000.0,'[{"event":"Folded","seat":3,"fee":1}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":3,"round":1,"rounds":16,"phase":"auction","high_bid":0,"reports":[]},"dealer":{"faces":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star","circle","star","square","wave"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',2,0,'bid 1','player',1800000000.0,'[{"event":"Bid","seat":0,"amount":1}]','{"format":1,"state":{"table":{"to_move":1,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":1,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":3,"round":1,"rounds":16,"phase":"auction","high_bid":1,"reports":[]},"dealer":{"faces":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star","circle","star","square","wave"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',3,1,'bid 2','player',1800000000.0,'[{"event":"Bid","seat":1,"amount":2}]','{"format":1,"state":{"table":{"to_move":2,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":1,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":2,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":0,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":3,"round":1,"rounds":16,"phase":"auction","high_bid":2,"reports":[]},"dealer":{"faces":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star","circle","star","square","wave"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',4,2,'bid 3','player',1800000000.0,'[{"event":"Bid","seat":2,"amount":3}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":1,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":2,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":3,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":3,"round":1,"rounds":16,"phase":"auction","high_bid":3,"reports":[]},"dealer":{"faces":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star","circle","star","square","wave"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',5,0,'bid 4','player',1800000000.0,'[{"event":"Bid","seat":0,"amount":4}]','{"format":1,"state":{"table":{"to_move":1,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":4,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":2,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":3,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":3,"round":1,"rounds":16,"phase":"auction","high_bid":4,"reports":[]},"dealer":{"faces":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star","circle","star","square","wave"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('h9suefq7dkxrtqsd4gqj',6,1,'bid 5','player',1800000000.0,'[{"event":"Bid","seat":1,"amount":5}]','{"format":1,"state":{"table":{"to_move":2,"result":null,"options":{"length":"short"},"students":[{"mark":16,"hand":15,"fatigue":1,"won":[],"look":null,"bid":4,"folded":false},{"mark":17,"hand":15,"fatigue":1,"won":[],"look":null,"bid":5,"folded":false},{"mark":18,"hand":15,"fatigue":1,"won":[],"look":null,"bid":3,"folded":false},{"mark":19,"hand":14,"fatigue":1,"won":[],"look":null,"bid":0,"folded":true}],"leader":3,"round":1,"rounds":16,"phase":"auction","high_bid":5,"reports":[]},"dealer":{"faces":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star","circle","star","square","wave"],"face_up":[0],"seen":[[16],[17],[18],[19]],"in_sight":[[16],[17],[18],[19]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',0,NULL,NULL,NULL,1800000000.0,'[{"event":"RoundBegan","round":1,"starter":0,"face_up":[0,1,2,3,4,5]}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[16,"pink"],[17,null],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',1,0,'draw','player',1800000000.0,'[{"event":"Drew","seat":0,"back":[16,"pink"]}]','{"format":1,"state":{"table":{"to_move":0,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":[16,"pink"],"tiles":[6,3,1],"players":[{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[],[],[]],"in_sight":[[16],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',2,0,'place','player',1800000000.0,'[{"event":"Placed","seat":0,"back":[16,"pink"],"end":"first"}]','{"format":1,"state":{"table":{"to_move":1,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[17,"pink"],[18,null],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[6,3,1],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',3,1,'draw','player',1800000000.0,'[{"event":"Drew","seat":1,"back":[17,"pink"]}]','{"format":1,"state":{"table":{"to_move":1,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[18,"yellow"],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":[17,"pink"],"tiles":[6,3,1],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[17],[],[]],"in_sight":[[],[17],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',4,1,'place','player',1800000000.0,'[{"event":"Placed","seat":1,"back":[17,"pink"],"end":"first"}]','{"format":1,"state":{"table":{"to_move":2,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[18,"yellow"],[19,null],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":null,"tiles":[6,3,1],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[[17,"pink"]],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[17],[],[]],"in_sight":[[],[],[],[]]}}}');
INSERT INTO "moves" VALUES('hs2h3brwnmmep77j92t8',5,2,'draw','player',1800000000.0,'[{"event":"Drew","seat":2,"back":[18,"yellow"]}]','{"format":1,"state":{"table":{"to_move":2,"result":null,"options":{"setup":"six-up","rounds":1,"memory_aid":false},"round":1,"starter":0,"laps":0,"face_up":[0,1,2,3,4,5],"clock":[[6,"pink"],[7,"blue"],[8,"pink"],[9,"yellow"],[10,"blue"],[11,"pink"],[12,"yellow"],[13,"blue"],[14,"blue"],[15,"blue"]],"deck":[[19,"yellow"],[20,null],[21,null],[22,null],[23,null],[24,null],[25,null],[26,null],[27,null],[28,null],[29,null],[30,null],[31,null],[32,null],[33,null],[34,null],[35,null]],"held":[18,"yellow"],"tiles":[6,3,1],"players":[{"row":[[16,"pink"]],"left":false,"tile":0},{"row":[[17,"pink"]],"left":false,"tile":0},{"row":[],"left":false,"tile":0},{"row":[],"left":false,"tile":0}],"scored":[]},"dealer":{"faces":[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7],"face_up":[0,1,2,3,4,5],"seen":[[16],[17],[18],[]],"in_sight":[[],[],[18],[]]}}}');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	channel VARCHAR(16) NOT NULL, 
	kind TEXT NOT NULL, 
	table_id TEXT, 
	due_at DOUBLE NOT NULL, 
	leased_until DOUBLE NOT NULL, 
	attempts INTEGER NOT NULL, push_id INTEGER, address TEXT, 
	CONSTRAINT fk_outbox_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT fk_outbox_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE TABLE packs (
	table_id TEXT NOT NULL, 
	moves BLOB NOT NULL, 
	CONSTRAINT pk_packs PRIMARY KEY (table_id), 
	CONSTRAINT fk_packs_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "packs" VALUES('wb5scxsrjyzfjvyq8bbm',X'FD377A585A000004E6D6B446020021010E00000004504836E0CB1F07B45D002DE0BC58723D388F529D25C799D442CC8E83D9A3A942B8EB894F2BBB8E214915A13CBFA7B5483FC86FE8788C13B00916AA048B0CA87D9863E666DA586ED8E0FD62467F07BA39F5A79D1FB4318661D07CBFAB0BBD25D6BDF11EB54B2921F07468FAE7996E63517A8787B7C153114BB0C7F1E6A5A0D3813DCCC85D1AD31A7A17D41279BDD608CEA059D2637D55BAE30C577D2EA2F656CE02497E9524DBE10249AEBA4C5BB89468CFEB8688D0E86DDA8774634F720B5147D11877A4CE4005DEB15DD6FB68332E815F67F1E97F2C8DDB8FE0E95CDE128493A92D07069D05B14573ED8D63995EDD6BD91C29DBAFEAAF6D089B6E33F82A3DE4CACA2E09D1AC54250D3BE1D133616C7645EE107CA2E661EE66E6628B4B031C8F7B744A4E4D706997B3C46EF94FFCA50282EDA5F5D636C77966F1327A3A45E5EE66F7FB06D59B7299FB8C5A068C3C1AA7034A8A23092408EA91F1C026D435D85E52314FCD1E5D755C97D5DC5AC52E767E29E91033536BA9FEBABD36B669FAC9FA35D237F9C581D3B04DE7EE36C2C0E3D7C85D09613ECF1BD8E7FE62F875E29CFD7ED6009B97C1F99E23BE5D98EFB0B4D2FD775D15119F0FB9C61434256A87895274E2A30CC5EA5C35CDA093B536BB2BF0536B9A2661197D061EB7963F143E280DF1B396BA449E021930AEA680E73B369F3675DC870949E8BD1B3AA221A0463C2FBB5E8CDD898EF71DFB51FC67C9E1214BA62D1E036A60F1BB6E535E1DC3A0E5DEBFC90F8D2275E1BA152C353D0CE30080C72A4F61B816E087A93DFFBEDA74C1DA50F8F0076B1F913BF148E6280487A8BF6E024A4F211D01341A16FE16C4C626694A0ED5AF1DA6C86FCD7590F9C697C8DAB3A47E8103CE2A270D4616F7DE2193746DCC310A01BFA1C5AB94F4BE2C8869C5BBED82A56F740087AAA1FDDB4B71F95DA4DE81A22991D4B48173F81C6FDC12AA49978D66CFB3CF586CC450FA4EAA016082361EB782016C8C9F640D3689AE4E90884A10C9E936156F98E9C0C67B610D5CE70D82B4CC68ECF07A1AC034BF57F643067500A87A24F86D3A368208CFBD2AE2C1494E7A5EFEA227BCF9142FEC0BB95ADC092502A871D9E26211BBE13AF9DB82CE5CD5D7574E92460179DBA9F5C96EF392A968FD1A8EDA717619343809987EC3708506011960685E4BAC77A0B6D5FA6B07B5534450626C99EE58BF75D796402D9E8677FDE7C73156377320F1C8FFDBA287390916CC9FF6D0E16D542678D073BB6917E47DAD2282A029110396E5B9D5C9C6FEFFB7E151B4A87A1DA2ABB5193096706A951E69F903028CEDA8C2F63FD592BEAF17F0BBAD06FE402D42C1062801555106642564F1779410D0C51958FC02B52BD0F181FD3AC3C2514D14313EA4F55997AFFC3C90AFD627376E8CF1C06C7BE663A430033184CAB5EA8D2F7C865593FAFB41EBEA45586AC9F7B1E31D5C519C139318D4F5827920F3DAA4AC9F3666A58C78C009EC5367F4A78A711C749364B58B02F2A8E729201B273491773BA509E0CFD084E118BE0F974A66D9DFA1EC9101895001AF8DFB6E98A035D37B0C110B9A1D5B6DF8B685D7636B42E66DEF485AC1F12F48655A04EDA9F7E137D3DC36B159DF7D5A3374D2B400E26C2CF5D1FCF9EB943D6C189B40A91C5C7BEF557B3C82716F27EDD587E72975594ED4DC42FAAA81C636633CE20A5916A4E9D50CF85EADDB19A0134ED39501889D2F95D27990BA7757F96FBF79F06EC8823E7E6749F56CC57132AC3C43650F9C7922717D5D79B849CF36FC98BC597BD178F9B67C7B90FA8083D7823FE55660661FFA0683FE9A74E381103B5B230B73C42098B0C687037D5FACAC09686950B6E47BD796AFF2C142F0F8D6BC19BA4BCF4568DD90A53FB8415DAC012012E8FA9D3633BDBB30642DAB54F74993C245D7F4B78C7F6B8DEF3F66FB06E33E29DAF07E6032BF00A312F08821CA8690763F1A6025086EE2BFF1AEE8D25A3D5F43B7A9A3C6086B7E76905DEB76D19EC653F0F178ACB44674AE9B6A4ACD624F5EAB4D976657B21AFF145C491D59FDFEC8EB4C00BFA8BD9EAEF9C7F7D230E110B807CE0F08A3164388E18ED08973D0613AE0CB52EE34786D7C4866170393F4357A7908934AE72D052985EFCDFE275F49E966AD46497AAF7BE9FA4C0559AC2437E85FABE389D9FB91C41C46E9275912F547755551D63585043601B595A9A365823F8755C031E602619E4109F191516B124B0841DB9BE052895E8A31776CAB913CB9814223B66B3CC9247CAB1BE0672D5090265ADC1D11135483A3FA7C4F4627971A7EEAE3CF97B3A2FAC1F89757A7816EA470B4276ADA548C1F8062AF30F1AB8FA06EBAFD2CDC07E4D7636981C8499A794E1ABA7903FE9273CA7D94078A7F95C59BA9735D6CDD64A84D2CEF9B5C782832C683EA05E2E47550CC4BE72D58DEADFB2119246E3339A44D2670841B77FD260FFFD049894C8E94C4395D7208039962004414CBA862DF5D4C1D422F15E55C16862963F9FB9301ED540CFE0D080B62D00FFF5780C4666D1DE8563D64AFAF4C11978A0F9B77EFBA730475BBE0999B3427569887018DF947B585DCB75318757753F7BEA0CAAF5B6126D28598D38DC72492C45AE22DE90863E30C8FEDBF7EE0AE7268815E93FC847B6628FE321A51B5D612EFC71A9E106C584E0FEC81A4C8DE217F2CBA0CBDD0EEE1CFBA021EAAED39B1940F2B798E0EFEBF6022DD4EC5B8782E17CFD6F5D276056E8D7AF3B26B120C4F985592231B2B72DFC04993E402F1BCCB63C7F4D0732B16D7FA53E168E0DB80002DE91A48662727C10001D00FA0960300A7D1E3CCB1C467FB020000000004595A');
CREATE TABLE pushes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	sign_in TEXT NOT NULL, 
	endpoint TEXT NOT NULL, 
	address TEXT NOT NULL, 
	CONSTRAINT fk_pushes_sign_in FOREIGN KEY(sign_in) REFERENCES sign_ins (token) ON DELETE CASCADE
);
CREATE TABLE rivalries (
	user_id INTEGER NOT NULL, 
	rival_id INTEGER NOT NULL, 
	ahead INTEGER NOT NULL, 
	level INTEGER NOT NULL, 
	behind INTEGER NOT NULL, 
	CONSTRAINT pk_rivalries PRIMARY KEY (user_id, rival_id), 
	CONSTRAINT fk_rivalries_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rivalries_rival_id FOREIGN KEY(rival_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "rivalries" VALUES(1,2,0,0,1);
INSERT INTO "rivalries" VALUES(1,3,0,0,1);
INSERT INTO "rivalries" VALUES(1,4,0,0,1);
INSERT INTO "rivalries" VALUES(2,1,1,0,0);
INSERT INTO "rivalries" VALUES(2,3,0,0,1);
INSERT INTO "rivalries" VALUES(2,4,0,0,1);
INSERT INTO "rivalries" VALUES(3,1,1,0,0);
INSERT INTO "rivalries" VALUES(3,2,1,0,0);
INSERT INTO "rivalries" VALUES(3,4,1,0,0);
INSERT INTO "rivalries" VALUES(4,1,1,0,0);
INSERT INTO "rivalries" VALUES(4,2,1,0,0);
INSERT INTO "rivalries" VALUES(4,3,0,0,1);
CREATE TABLE seats (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	table_id TEXT NOT NULL, 
	number INTEGER, 
	user_id INTEGER, 
	bot_level TEXT, 
	score INTEGER, 
	rank INTEGER, stand_in VARCHAR(16), would_abandon BOOLEAN DEFAULT 0 NOT NULL, revision INTEGER DEFAULT '0' NOT NULL, standing_order TEXT, order_scope INTEGER, order_draft TEXT DEFAULT '{}' NOT NULL, moves_seen INTEGER DEFAULT '0' NOT NULL, drawn_in_absence TEXT DEFAULT '[]' NOT NULL, notes TEXT DEFAULT '' NOT NULL, name TEXT, hint TEXT, ended_at DOUBLE, unread_chat INTEGER, would_play_on BOOLEAN DEFAULT 0 NOT NULL, namesake_id INTEGER, 
	CONSTRAINT uq_seats_table_id_user_id UNIQUE (table_id, user_id), 
	CONSTRAINT fk_seats_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seats_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "seats" VALUES(1,'wb5scxsrjyzfjvyq8bbm',3,1,NULL,1,4,NULL,0,9,NULL,NULL,'{}',33,'[]','',NULL,NULL,1800000000.0,NULL,0,NULL);
INSERT INTO "seats" VALUES(2,'wb5scxsrjyzfjvyq8bbm',2,2,NULL,6,3,NULL,0,20,NULL,NULL,'{}',43,'[]','',NULL,NULL,1800000000.0,NULL,0,NULL);
INSERT INTO "seats" VALUES(3,'wb5scxsrjyzfjvyq8bbm',1,3,NULL,25,1,NULL,0,7,NULL,NULL,'{}',26,'[]','',NULL,NULL,1800000000.0,NULL,0,NULL);
INSERT INTO "seats" VALUES(4,'wb5scxsrjyzfjvyq8bbm',0,4,NULL,22,2,NULL,0,7,NULL,NULL,'{}',25,'[]','',NULL,NULL,1800000000.0,NULL,0,NULL);
INSERT INTO "seats" VALUES(5,'h9suefq7dkxrtqsd4gqj',0,1,NULL,NULL,NULL,NULL,1,7,NULL,NULL,'{}',5,'[]','',NULL,NULL,NULL,4,0,NULL);
INSERT INTO "seats" VALUES(6,'h9suefq7dkxrtqsd4gqj',2,2,NULL,NULL,NULL,NULL,0,6,NULL,NULL,'{}',4,'[]','',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES(7,'h9suefq7dkxrtqsd4gqj',3,3,NULL,NULL,NULL,NULL,0,6,NULL,NULL,'{}',1,'[]','',NULL,NULL,NULL,4,0,NULL);
INSERT INTO "seats" VALUES(8,'h9suefq7dkxrtqsd4gqj',1,4,NULL,NULL,NULL,NULL,0,7,NULL,NULL,'{}',6,'[]','bids high',NULL,NULL,NULL,4,0,NULL);
INSERT INTO "seats" VALUES(9,'hs2h3brwnmmep77j92t8',3,1,NULL,NULL,NULL,NULL,0,1,NULL,NULL,'{}',0,'[]','',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES(10,'hs2h3brwnmmep77j92t8',0,2,NULL,NULL,NULL,NULL,0,4,'{"leave_for":null,"keep":[12]}',1,'{"keep":["12"],"leave_for":[""]}',5,'[]','',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES(11,'hs2h3brwnmmep77j92t8',2,3,NULL,NULL,NULL,NULL,0,2,NULL,NULL,'{}',5,'[]','',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES(12,'hs2h3brwnmmep77j92t8',1,4,NULL,NULL,NULL,NULL,0,3,NULL,NULL,'{}',4,'[]','',NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE sign_ins (
	token TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	sign_in_key TEXT NOT NULL, 
	device TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	used_at DOUBLE NOT NULL, 
	ended BOOLEAN NOT NULL, 
	CONSTRAINT pk_sign_ins PRIMARY KEY (token), 
	CONSTRAINT fk_sign_ins_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "sign_ins" VALUES('umv4hta326qmhztsdct2',1,'6mwut4a5htghpeu85h2x','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('ahu8swfykkq58mkrusaq',2,'vefntt2rgasu9mz5xc22','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('unq4wfc4dufuagr5t8rp',3,'2pk2zxeq8fs2j9tgzhk9','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('ub5z3mx8vpydhyvy8jmp',4,'d9q9tgzby2fvykyp57ps','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('cz6ep34vk5dm3yj834ff',1,'6mwut4a5htghpeu85h2x','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('494kf3vm5z9ppmz3mme3',2,'vefntt2rgasu9mz5xc22','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('9dze68r3469uj8ep2ghg',1,'6mwut4a5htghpeu85h2x','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('ehm8xve4h9t2rajfhxye',2,'vefntt2rgasu9mz5xc22','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('gnda67wq2cjgxn4ckynr',1,'6mwut4a5htghpeu85h2x','',1800000000.0,1800000000.0,0);
INSERT INTO "sign_ins" VALUES('3se7rzgzsf779356jwym',2,'vefntt2rgasu9mz5xc22','',1800000000.0,1800000000.0,0);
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
	changed_at DOUBLE NOT NULL, pace INTEGER, pace_is_default BOOLEAN DEFAULT 0 NOT NULL, turn_began_at DOUBLE, deadline DOUBLE, overdue BOOLEAN DEFAULT 0 NOT NULL, rematch_id TEXT, origin VARCHAR(16) DEFAULT 'site' NOT NULL, shows_odds BOOLEAN, debriefed_to INTEGER, name TEXT DEFAULT '' NOT NULL, newcomers INTEGER DEFAULT '0' NOT NULL, is_packed BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_tables PRIMARY KEY (id), 
	CONSTRAINT fk_tables_maker_id FOREIGN KEY(maker_id) REFERENCES users (id)
);
INSERT INTO "tables" VALUES('wb5scxsrjyzfjvyq8bbm','high-high-high','{"setup":"six-up","rounds":1,"memory_aid":false}',4,1,NULL,0,0,'finished',48,43,NULL,1,'{"first":0,"rounds":[[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7]]}',1800000000.0,1800000000.0,NULL,0,NULL,NULL,0,NULL,'site',NULL,NULL,'',0,1);
INSERT INTO "tables" VALUES('h9suefq7dkxrtqsd4gqj','psychic-academy','{"length":"short"}',4,1,NULL,0,0,'playing',12,6,2,1,'{"first":3,"marks":["circle","star","square","wave"],"cards":["star","cross","circle","square","wave","break","cross","square","square","circle","star","wave","wave","cross","circle","star"]}',1800000000.0,1800000000.0,NULL,0,1800000000.0,1800604800.0,0,NULL,'site',NULL,NULL,'',0,0);
INSERT INTO "tables" VALUES('hs2h3brwnmmep77j92t8','high-high-high','{"setup":"six-up","rounds":1,"memory_aid":false}',4,1,NULL,0,0,'playing',10,5,2,1,'{"first":0,"rounds":[[10,9,3,10,12,7,9,2,12,7,1,11,8,1,3,3,11,12,6,6,5,4,8,11,5,10,5,2,9,6,4,4,2,1,8,7]]}',1800000000.0,1800000000.0,NULL,0,1800000000.0,1800604800.0,0,NULL,'site',NULL,NULL,'',0,0);
CREATE TABLE tallies (
	user_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	among_people BOOLEAN NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	places INTEGER NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (user_id, game, among_people), 
	CONSTRAINT fk_tallies_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "tallies" VALUES(1,'high-high-high',1,1,0,4);
INSERT INTO "tallies" VALUES(2,'high-high-high',1,1,0,3);
INSERT INTO "tallies" VALUES(3,'high-high-high',1,1,1,1);
INSERT INTO "tallies" VALUES(4,'high-high-high',1,1,0,2);
CREATE TABLE users (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	sign_in_key TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, language TEXT DEFAULT 'en' NOT NULL, sound BOOLEAN DEFAULT 0 NOT NULL, muted TEXT DEFAULT '' NOT NULL, email TEXT, pending_email TEXT, email_notices BOOLEAN DEFAULT 0 NOT NULL, link_mailed_at DOUBLE, webhook TEXT, undeliverable VARCHAR(16), deleted_at DOUBLE, blocked_at DOUBLE, away_until DOUBLE, had_email BOOLEAN DEFAULT 0 NOT NULL, refused_address TEXT, after_reset TEXT, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_name_key UNIQUE (name_key)
);
INSERT INTO "users" VALUES(1,'Aki','aki','$argon2id$v=19$m=19456,t=2,p=1$vB1UFAg7ZxeRmeRpUalwDA$iulGM0IeR5c0eh2KQOIn9HZqM89SFtaS5Lc4Ai7jGYw','6mwut4a5htghpeu85h2x',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,1800057599.0,0,NULL,NULL);
INSERT INTO "users" VALUES(2,'Ben','ben','$argon2id$v=19$m=19456,t=2,p=1$E5V1Tdqs5gUl2vP1O57B5w$VY12lNMlY/AVe+bJKK7gERNw8rdnKv5rha+mgFHM0U4','vefntt2rgasu9mz5xc22',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "users" VALUES(3,'ちえ','ちえ','$argon2id$v=19$m=19456,t=2,p=1$/W2xXDYwg1thqc+XsGFY6A$QHIPy586UDAPZV7gVG8bfuVzT/3Kc18sgKBQW4N98cw','2pk2zxeq8fs2j9tgzhk9',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "users" VALUES(4,'Dara','dara','$argon2id$v=19$m=19456,t=2,p=1$TJ0pzw6L9EccEUdGtvHU8g$TvF7d0HbsXfstWouST2RROs89FLZcUQyoqS4HkuQ8aQ','d9q9tgzby2fvykyp57ps',1800000000.0,'en',0,'',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL);
CREATE INDEX ix_tables_request_key ON tables (request_key);
CREATE INDEX ix_tables_status_listed_created_at ON tables (status, listed, created_at);
CREATE INDEX ix_jobs_due_at ON jobs (due_at);
CREATE INDEX ix_users_email ON users (email);
CREATE INDEX ix_tables_deadline ON tables (deadline);
CREATE INDEX ix_chat_table_id ON chat (table_id);
CREATE INDEX ix_invitations_user_id ON invitations (user_id);
CREATE INDEX ix_outbox_table_id ON outbox (table_id);
CREATE INDEX ix_outbox_user_id ON outbox (user_id);
CREATE INDEX ix_outbox_due_at ON outbox (due_at);
CREATE INDEX ix_tables_maker_id ON tables (maker_id);
CREATE INDEX ix_seats_user_id_ended_at ON seats (user_id, ended_at);
CREATE INDEX ix_sign_ins_user_id ON sign_ins (user_id);
CREATE INDEX ix_seats_unread ON seats (user_id) WHERE unread_chat IS NOT NULL;
CREATE INDEX ix_absences_user_id ON absences (user_id);
CREATE INDEX ix_pushes_sign_in ON pushes (sign_in);
CREATE INDEX ix_tables_to_pack ON tables (id) WHERE NOT is_packed AND status IN ('finished', 'abandoned');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('seats',12);
COMMIT;
